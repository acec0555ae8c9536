# Nine hours of the paper's evaluation speech, with the Kaldi system's output. docs/paper.md says where to get it.
#   voxparity audit examples/garnerin2019/transcripts.yaml --data FOLDER
title: Nine hours of French broadcast speech

references:
  - path: Dev-prediction_all-info.csv
    columns:
      reference: trans
      hypothesis: hyp
      speech_type: type
    values:
      speech_type: {non_spontanée: prepared, spontanée: spontaneous}

# The author scored these texts as they stand.
normalize: none
by: [native]
