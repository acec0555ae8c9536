models:
  - name: group_rates
    description: >-
      Python step. One row for each group, however small, with its WER.
    columns:
      - name: system
        description: "{{ doc('system') }}"
      - name: split
        description: "{{ doc('split') }}"
      - name: factor
        description: "{{ doc('factor') }}"
      - name: level
        description: "The group."
      - name: gender
        description: "A gender within the group, or `all`."
      - name: speakers
        description: "{{ doc('speakers') }}"
      - name: words
        description: "{{ doc('words') }}"
      - name: errors
        description: "{{ doc('errors') }}"
      - name: wer
        description: "{{ doc('wer') }}"
      - name: speaker_mean_wer
        description: "The mean of the speakers' own WERs."
      - name: ci_low
        description: "{{ doc('ci_low') }}"
      - name: ci_high
        description: "{{ doc('ci_high') }}"
