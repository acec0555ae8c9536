models:
  - name: rank_tests
    description: >-
      Python step. One row for each Mann-Whitney test on speaker-episodes: the paper's method, which never
      decides a verdict.
    columns:
      - name: system
        description: "{{ doc('system') }}"
      - name: split
        description: "{{ doc('split') }}"
      - name: factor
        description: "{{ doc('factor') }}"
      - name: dimension
        description: "{{ doc('dimension') }}"
      - name: level
        description: "{{ doc('level') }}"
      - name: group_a
        description: "{{ doc('group_a') }}"
      - name: group_b
        description: "{{ doc('group_b') }}"
      - name: n_a
        description: "Speaker-episodes in the first group."
      - name: n_b
        description: "Speaker-episodes in the second group."
      - name: mean_a
        description: "Mean WER in the first group."
      - name: mean_b
        description: "Mean WER in the second group."
      - name: median_a
        description: "{{ doc('median_a') }}"
      - name: median_b
        description: "{{ doc('median_b') }}"
      - name: u
        description: "The first group's U."
      - name: p_value
        description: "{{ doc('p_value') }}"
      - name: excluded
        description: "Speaker-episodes left out for having no reference word."
