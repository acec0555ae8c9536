models:
  - name: representation
    description: >-
      One row for each gender in each slice of a split. Shares are within the slice, with unknown gender
      in the denominator.
    data_tests:
      - unique_grain:
          name: representation_has_one_row_each
          arguments:
            columns: [split, dimension, level, gender]
    columns:
      - name: split
        description: "{{ doc('split') }}"
      - name: dimension
        description: "{{ doc('dimension') }}"
      - name: level
        description: "{{ doc('level') }}"
      - name: gender
        description: "{{ doc('gender') }}"
      - name: speakers
        description: "{{ doc('speakers') }}"
      - name: speaker_shows
        description: "Distinct pairs of speaker and show: what the paper calls speakers."
      - name: turns
        description: "{{ doc('turns') }}"
      - name: seconds
        description: "{{ doc('seconds') }}"
      - name: mean_turn_seconds
        description: "Mean length of a timed turn."
      - name: median_turn_seconds
        description: "Median length of a timed turn."
      - name: speaker_share
        description: "Share of the slice's speakers."
      - name: speaker_show_share
        description: "Share of the slice's speaker-shows."
      - name: turn_share
        description: "Share of the slice's turns."
      - name: time_share
        description: "Share of the slice's speaking time."

unit_tests:
  - name: unknown_gender_stays_in_the_denominator
    model: representation
    given:
      - input: ref('turns')
        rows:
          - {split: eval, speaker: a, gender: female, seconds: 1}
          - {split: eval, speaker: a, gender: female, seconds: 2}
          - {split: eval, speaker: a, gender: female, seconds: 6}
          - {split: eval, speaker: b, gender: unknown, seconds: 1}
    expect:
      rows:
        - {gender: female, speaker_share: 0.5, turn_share: 0.75, time_share: 0.9, median_turn_seconds: 2}
        - {gender: unknown, speaker_share: 0.5, turn_share: 0.25, time_share: 0.1, median_turn_seconds: 1}
