models:
  - name: stg_segments
    description: >-
      One row for each turn of speech, with the columns that `by` and `strata` name.
    data_tests:
      - holds:
          name: seconds_are_not_negative
          arguments:
            condition: seconds >= 0
    columns:
      - name: segment
        description: "{{ doc('segment') }}"
      - name: file
        description: "{{ doc('file') }}"
      - name: line
        description: "{{ doc('line') }}"
      - name: id
        description: "{{ doc('id') }}"
      - name: split
        description: "{{ doc('split') }}"
      - name: corpus
        description: "{{ doc('corpus') }}"
      - name: show
        description: "{{ doc('show') }}"
      - name: episode
        description: "{{ doc('episode') }}"
      - name: channel
        description: "{{ doc('channel') }}"
      - name: speaker
        description: "{{ doc('speaker') }}"
      - name: gender
        description: "{{ doc('gender') }}"
      - name: start
        description: "{{ doc('start') }}"
      - name: "end"
        description: "{{ doc('end') }}"
      - name: speech_type
        description: "{{ doc('speech_type') }}"
      - name: medium
        description: "{{ doc('medium') }}"
      - name: date
        description: "{{ doc('date') }}"
      - name: audio
        description: "{{ doc('audio') }}"
      - name: has_two_genders
        description: "{{ doc('has_two_genders') }}"
      - name: is_placeholder
        description: "{{ doc('is_placeholder') }}"
      - name: seconds
        description: "{{ doc('seconds') }}"
      - name: given_role
        description: "The role that the input states, if any."
      - name: year
        description: "{{ doc('year') }}"
      - name: role_group
        description: "{{ doc('role_group') }}"
