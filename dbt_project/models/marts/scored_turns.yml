models:
  - name: scored_turns
    description: >-
      One row for each system and scored turn, with all that is known of the turn.
    data_tests:
      - unique_grain:
          name: scored_turns_has_one_row_each
          arguments:
            columns: [system, segment]
    columns:
      - name: system
        description: "{{ doc('system') }}"
      - name: outcome
        description: "{{ doc('outcome') }}"
      - name: words
        description: "{{ doc('words') }}"
      - name: substitutions
        description: "{{ doc('substitutions') }}"
      - name: deletions
        description: "{{ doc('deletions') }}"
      - name: insertions
        description: "{{ doc('insertions') }}"
      - name: errors
        description: "{{ doc('errors') }}"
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
      - name: overlap_seconds
        description: "{{ doc('overlap_seconds') }}"
