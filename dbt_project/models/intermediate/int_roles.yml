models:
  - name: int_roles
    description: >-
      One row for each speaker and show whose role can be computed. An anchor has at least the threshold
      share of both turns and time, and a punctual speaker less than it of both.
    data_tests:
      - unique_grain:
          name: int_roles_has_one_row_each
          arguments:
            columns: [split, role_group, speaker, gender]
    columns:
      - name: split
        description: "{{ doc('split') }}"
      - name: role_group
        description: "{{ doc('role_group') }}"
      - name: speaker
        description: "{{ doc('speaker') }}"
      - name: gender
        description: "{{ doc('gender') }}"
      - name: role
        description: "{{ doc('role') }}"
      - name: can_be_punctual
        description: "The show has enough turns for a single one to fall under the threshold."

unit_tests:
  - name: roles_at_the_one_percent_boundary
    description: In binary floating point, 1% of 700 is a little over 7.
    model: int_roles
    given:
      - input: source('raw', 'settings')
        rows:
          - {role_threshold: 0.01}
      - input: ref('int_speaker_shows')
        format: csv
        rows: |
          speaker,turns,seconds,show_turns,show_seconds
          exactly,7,7.0,700,700
          a_turn_short,6,7.0,700,700
          a_moment_short,7,6.999999,700,700
          both_short,6,6.999999,700,700
          untimed,7,,700,700
    expect:
      rows:
        - {speaker: exactly, role: anchor}
        - {speaker: a_turn_short, role: other}
        - {speaker: a_moment_short, role: other}
        - {speaker: both_short, role: punctual}

  - name: a_hundred_turns_leave_no_room_for_a_punctual_speaker
    model: int_roles
    given:
      - input: source('raw', 'settings')
        rows:
          - {role_threshold: 0.01}
      - input: ref('int_speaker_shows')
        format: csv
        rows: |
          speaker,turns,seconds,show_turns,show_seconds
          of_100,1,1,100,1000
          of_101,1,1,101,1000
    expect:
      rows:
        - {speaker: of_100, role: other, can_be_punctual: false}
        - {speaker: of_101, role: punctual, can_be_punctual: true}
