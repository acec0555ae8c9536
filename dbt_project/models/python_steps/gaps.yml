models:
  - name: gaps
    description: >-
      Python step. One row for each measure of the WER gap between two groups in a slice, with speakers as
      the independent units.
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
      - name: measure
        description: "{{ doc('measure') }}"
      - name: gap
        description: "The first group's WER less the second's, as a fraction."
      - name: ci_low
        description: "{{ doc('ci_low') }}"
      - name: ci_high
        description: "{{ doc('ci_high') }}"
      - name: p_value
        description: "{{ doc('p_value') }}"
      - name: p_holm
        description: "{{ doc('p_holm') }}"
      - name: speakers_a
        description: "Speakers in the first group."
      - name: speakers_b
        description: "Speakers in the second group."
      - name: detectable_gap
        description: "The gap that these data would detect four times in five."
      - name: verdict
        description: "`gap`, `equivalent`, `inconclusive` or `too_few_speakers`."
      - name: wer_a
        description: "The first group's WER under this measure."
      - name: wer_b
        description: "The second group's WER under this measure."
      - name: median_a
        description: "{{ doc('median_a') }}"
      - name: median_b
        description: "{{ doc('median_b') }}"
      - name: effective_a
        description: "Effective speakers in the first group, given their weights."
      - name: effective_b
        description: "Effective speakers in the second group."
      - name: mix
        description: "On adjusted rows: the headline less the adjusted gap."
      - name: outside_share
        description: "Share of speakers outside the strata that both groups have."
      - name: is_thin
        description: "A group has under 30 effective speakers."
      - name: reason
        description: "{{ doc('reason') }}"
