# ETAPE, French television and radio, licensed through ELRA.
#   voxparity audit examples/etape/study.yaml --data FOLDER [--hyp NAME=OUTPUT.ctm]
# FOLDER holds train/ and test/, with Transcriber, STM or MDTM files, and radio_shows.csv.
title: Gender in ETAPE

train:
  - path: train
    constants: {corpus: ETAPE}
references:
  - path: test
    constants: {corpus: ETAPE}

# Television: LCP_PileEtFace_2010-12-04_192800. Radio: EST2BC_FRE_FR_20101007_2152_FINTER_DEBATE.
patterns:
  episode: >-
    (?x) ^(?P<medium>BFMTV|LCP|TV8|EST2BC) _
    (?: FRE_FR | (?P<show>[^_]+) ) _
    (?P<date>\d{4}[-_]?\d\d[-_]?\d\d)
values:
  medium: {BFMTV: television, LCP: television, TV8: television, EST2BC: radio}

# The names of radio episodes do not give the show. List those episodes:
#   episode,show
#   EST2BC_FRE_FR_20101007_2152_FINTER_DEBATE,France Inter debate
meta:
  - radio_shows.csv
