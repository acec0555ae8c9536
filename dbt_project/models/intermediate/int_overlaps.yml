models:
  - name: int_overlaps
    description: >-
      One row for each turn that shares time with another in its recording.
    data_tests:
      - unique_grain:
          name: int_overlaps_has_one_row_each
          arguments:
            columns: [segment]
    columns:
      - name: segment
        description: "{{ doc('segment') }}"
      - name: overlap_seconds
        description: "{{ doc('overlap_seconds') }}"

unit_tests:
  - name: shared_time_counts_once_for_each_turn
    model: int_overlaps
    given:
      - input: source('raw', 'clipped_pieces')
        rows: []
      - input: ref('stg_segments')
        rows:
          - {segment: 1, split: eval, episode: a, start: 0, end: 10}
          - {segment: 2, split: eval, episode: a, start: 2, end: 5}
          - {segment: 3, split: eval, episode: a, start: 4, end: 12}
          - {segment: 4, split: eval, episode: a, start: 12, end: 13}
          - {segment: 5, split: eval, episode: b, start: 0, end: 10}
    expect:
      rows:
        - {segment: 1, overlap_seconds: 8}
        - {segment: 2, overlap_seconds: 3}
        - {segment: 3, overlap_seconds: 6}

  - name: only_another_voice_inside_a_scored_region_is_overlap
    model: int_overlaps
    given:
      - input: source('raw', 'clipped_pieces')
        rows:
          - {segment: 1, start: 0, end: 10}
          - {segment: 1, start: 19, end: 20}
          - {segment: 2, start: 19, end: 20}
      - input: ref('stg_segments')
        rows:
          - {segment: 1, episode: a, speaker: host, start: 0, end: 20}
          - {segment: 2, episode: a, speaker: guest, start: 10, end: 20}
          - {segment: 3, episode: a, speaker: host, start: 30, end: 40}
          - {segment: 4, episode: a, speaker: host, start: 35, end: 45}
    expect:
      rows:
        - {segment: 1, overlap_seconds: 1}
        - {segment: 2, overlap_seconds: 1}
        - {segment: 3, overlap_seconds: 0}
        - {segment: 4, overlap_seconds: 0}
