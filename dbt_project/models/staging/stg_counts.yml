models:
  - name: stg_counts
    description: >-
      One row for each system and scored turn.
    data_tests:
      - holds:
          name: error_types_add_up
          arguments:
            condition: substitutions + deletions + insertions = errors and substitutions + deletions <= words
    columns:
      - name: system
        description: "{{ doc('system') }}"
      - name: segment
        description: "{{ doc('segment') }}"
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
