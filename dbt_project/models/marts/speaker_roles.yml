models:
  - name: speaker_roles
    description: >-
      One row for each speaker and show. Where a role changes between episodes, the one with the most
      turns stands.
    data_tests:
      - unique_grain:
          name: speaker_roles_has_one_row_each
          arguments:
            columns: [split, '"show"', speaker, gender]
    columns:
      - name: split
        description: "{{ doc('split') }}"
      - name: show
        description: "{{ doc('show') }}"
      - name: speaker
        description: "{{ doc('speaker') }}"
      - name: gender
        description: "{{ doc('gender') }}"
      - name: turns
        description: "{{ doc('turns') }}"
      - name: seconds
        description: "{{ doc('seconds') }}"
      - name: overlap_seconds
        description: "{{ doc('overlap_seconds') }}"
      - name: role
        description: "{{ doc('role') }}"
