exposures:
  - name: report
    label: report.html
    type: dashboard
    maturity: high
    description: The offline report, with its figures and table exports, in the output folder.
    owner:
      name: voxparity
    depends_on:
      - source('raw', 'group_wer')
      - ref('broadcast_shares')
      - ref('comparisons')
      - ref('gaps')
      - ref('group_rates')
      - ref('influential_speakers')
      - ref('rank_tests')
      - ref('representation')
      - ref('shortfall')
      - ref('speaker_amounts')
      - ref('speaker_episode_wer')
      - ref('speaker_roles')
