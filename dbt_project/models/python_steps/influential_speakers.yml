models:
  - name: influential_speakers
    description: >-
      Python step. One row for each of the five speakers who move a headline gap most.
    columns:
      - name: system
        description: "{{ doc('system') }}"
      - name: split
        description: "{{ doc('split') }}"
      - name: speaker
        description: "{{ doc('speaker') }}"
      - name: gender
        description: "{{ doc('gender') }}"
      - name: words
        description: "{{ doc('words') }}"
      - name: errors
        description: "{{ doc('errors') }}"
      - name: wer
        description: "{{ doc('wer') }}"
      - name: influence
        description: "The headline gap less the gap without this speaker."
