models:
  - name: speaker_episode_wer
    description: >-
      One row for each system, speaker and episode: the unit of the paper's tests.
    data_tests:
      - unique_grain:
          name: speaker_episode_wer_has_one_row_each
          arguments:
            columns: [system, split, '"show"', episode, speaker, gender]
    columns:
      - name: system
        description: "{{ doc('system') }}"
      - name: split
        description: "{{ doc('split') }}"
      - name: show
        description: "{{ doc('show') }}"
      - name: episode
        description: "{{ doc('episode') }}"
      - name: speaker
        description: "{{ doc('speaker') }}"
      - name: gender
        description: "{{ doc('gender') }}"
      - name: role
        description: "{{ doc('role') }}"
      - name: speech_type
        description: "{{ doc('speech_type') }}"
      - name: medium
        description: "{{ doc('medium') }}"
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
      - name: wer
        description: "{{ doc('wer') }}"

unit_tests:
  - name: counts_are_summed_before_dividing
    model: speaker_episode_wer
    given:
      - input: ref('scored_turns')
        rows:
          - {speaker: a, words: 1, errors: 1}
          - {speaker: a, words: 9, errors: 0}
          - {speaker: silent, words: 0, errors: 2}
    expect:
      rows:
        - {speaker: a, words: 10, errors: 1, wer: 0.1}
        - {speaker: silent, words: 0, errors: 2, wer: null}
