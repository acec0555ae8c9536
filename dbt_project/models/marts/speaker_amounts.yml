models:
  - name: speaker_amounts
    description: >-
      One row for each system and speaker: WER beside the amount of speech, and whether the training set
      has the speaker.
    data_tests:
      - unique_grain:
          name: speaker_amounts_has_one_row_each
          arguments:
            columns: [system, split, speaker, gender]
    columns:
      - name: system
        description: "{{ doc('system') }}"
      - name: split
        description: "{{ doc('split') }}"
      - name: speaker
        description: "{{ doc('speaker') }}"
      - name: gender
        description: "{{ doc('gender') }}"
      - name: turns
        description: "{{ doc('turns') }}"
      - name: seconds
        description: "{{ doc('seconds') }}"
      - name: words
        description: "{{ doc('words') }}"
      - name: errors
        description: "{{ doc('errors') }}"
      - name: wer
        description: "{{ doc('wer') }}"
      - name: train_seconds
        description: "The speaker's time in the training set."
      - name: is_in_training
        description: "The same id, other than a placeholder, is in the training set."
