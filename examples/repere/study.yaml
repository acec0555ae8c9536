# REPERE phase 2, French television: who speaks when, without text.
#   voxparity audit examples/repere/study.yaml --data FOLDER
# FOLDER is REPERE/data/speaker/ of github.com/pyannote/pyannote-db-repere. With the licensed corpus, put its
# folders of Transcriber files in place of these paths, and add --hyp.
title: Gender in REPERE

# The UEM file limits speaking time to the annotated regions.
train:
  - path: phase2.trn.*
    constants: {corpus: REPERE, medium: television}

# This file's gender field holds a running number, so its speakers are of unknown gender.
references:
  - path: phase2.tst.mdtm
    constants: {corpus: REPERE, medium: television}

# BFMTV_BFMStory_2011-05-11_175900
patterns:
  episode: '^(?P<station>[^_]+)_(?P<show>[^_]+)_(?P<date>\d{4}[-_]\d\d[-_]\d\d)'
