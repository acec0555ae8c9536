# ESTER 1 and 2, French radio, licensed through ELRA.
#   voxparity audit examples/ester/study.yaml --data FOLDER [--hyp NAME=OUTPUT.ctm]
# FOLDER holds train/, test/ and shows.csv. Each of the two folders may hold Transcriber files, STM files or
# both, at any depth: where an episode has both, the Transcriber file is read.
title: Gender in ESTER

train:
  - path: train
    constants: {corpus: ESTER, medium: radio}
references:
  - path: test
    constants: {corpus: ESTER, medium: radio}

# 20030418_0800_0900_FRANCEINTER_DGA
patterns:
  episode: '^(?P<date>\d{8})[_-]\d{4}[_-]\d{4}[_-](?P<station>[^\W_]+)'

# An episode's name gives the station but not the show, and roles are set per show. List the episodes:
#   episode,show,speech_type
#   20030418_0800_0900_FRANCEINTER_DGA,France Inter news,prepared
meta:
  - shows.csv

# An STM file does not declare its encoding. If yours are not UTF-8, add `encoding: latin-1` to the two sources.
