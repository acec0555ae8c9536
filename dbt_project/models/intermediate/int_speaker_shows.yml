models:
  - name: int_speaker_shows
    description: >-
      One row for each speaker and show, over all of the show's episodes.
    data_tests:
      - unique_grain:
          name: int_speaker_shows_has_one_row_each
          arguments:
            columns: [split, role_group, speaker, gender]
    columns:
      - name: split
        description: "{{ doc('split') }}"
      - name: role_group
        description: "{{ doc('role_group') }}"
      - name: speaker
        description: "{{ doc('speaker') }}"
      - name: gender
        description: "{{ doc('gender') }}"
      - name: turns
        description: "{{ doc('turns') }}"
      - name: seconds
        description: "{{ doc('seconds') }}"
      - name: show_turns
        description: "Turns of all the show's speakers."
      - name: show_seconds
        description: "Speaking time of all the show's speakers."
