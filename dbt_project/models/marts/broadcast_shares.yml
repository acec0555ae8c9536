models:
  - name: broadcast_shares
    description: >-
      One row for each split and month of broadcast, or year where the dates span over three years.
    data_tests:
      - unique_grain:
          name: broadcast_shares_has_one_row_each
          arguments:
            columns: [split, period]
    columns:
      - name: split
        description: "{{ doc('split') }}"
      - name: period
        description: "The first day of the period."
      - name: period_unit
        description: "`month` or `year`."
      - name: women_time_share
        description: "Women's share of speaking time."
      - name: women_turn_share
        description: "Women's share of turns."
