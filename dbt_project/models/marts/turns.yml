models:
  - name: turns
    description: >-
      One row for each turn of speech, with its speaker's role.
    data_tests:
      - unique_grain:
          name: turns_has_one_row_each
          arguments:
            columns: [segment]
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
      - name: year
        description: "{{ doc('year') }}"
      - name: role
        description: "{{ doc('role') }}"
        data_tests:
          - accepted_values:
              name: role_is_known
              arguments:
                values: [anchor, punctual, other]
      - name: overlap_seconds
        description: "{{ doc('overlap_seconds') }}"
