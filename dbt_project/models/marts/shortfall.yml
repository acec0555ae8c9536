models:
  - name: shortfall
    description: >-
      One row for each role and speech type of a split: the women's speech that would match the men's.
    data_tests:
      - unique_grain:
          name: shortfall_has_one_row_each
          arguments:
            columns: [split, role, speech_type]
    columns:
      - name: split
        description: "{{ doc('split') }}"
      - name: role
        description: "{{ doc('role') }}"
      - name: speech_type
        description: "{{ doc('speech_type') }}"
      - name: women_seconds
        description: "Women's speaking time."
      - name: men_seconds
        description: "Men's speaking time."
      - name: missing_seconds
        description: "Women's speaking time to add for parity."
