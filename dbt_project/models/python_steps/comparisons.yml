models:
  - name: comparisons
    description: >-
      Python step. One row for each pair of systems and measure, on the speech that is scored for both.
    columns:
      - name: system_a
        description: "The first system."
      - name: system_b
        description: "The second system."
      - name: split
        description: "{{ doc('split') }}"
      - name: factor
        description: "`all` for the change in WER, `gender` for the change in the gap."
      - name: measure
        description: "{{ doc('measure') }}"
      - name: change
        description: "The second system's figure less the first's."
      - name: ci_low
        description: "{{ doc('ci_low') }}"
      - name: ci_high
        description: "{{ doc('ci_high') }}"
      - name: p_value
        description: "{{ doc('p_value') }}"
      - name: p_holm
        description: "{{ doc('p_holm') }}"
      - name: speakers
        description: "{{ doc('speakers') }}"
      - name: verdict
        description: "Whether the change is shown; see the statistics page of the manual."
      - name: reason
        description: "{{ doc('reason') }}"
