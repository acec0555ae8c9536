# LibriSpeech's two test sets, and three systems of Le et al. (Interspeech 2021).
#   voxparity audit examples/librispeech/study.yaml --data FOLDER
# FOLDER holds LibriSpeech's SPEAKERS.TXT, and ref/ and hyp/ from is21_deep_bias/ of
# github.com/facebookresearch/fbai-speech. ref/test-clean.tsv and ref/test-other.tsv are the first two columns
# of the *.biasing_100.tsv files there. LibriSpeech's own test-clean/ and test-other/ folders work as well.
title: Gender in LibriSpeech

# Each id gives the reader and the chapter.
references:
  - path: ref/test-clean.tsv
    constants: {split: test-clean}
  - path: ref/test-other.tsv
    constants: {split: test-other}

meta:
  - SPEAKERS.TXT

systems:
  baseline: [hyp/test-*.b1.*.tsv]
  language_model: [hyp/test-*.b2.*.tsv]
  deep_biasing: [hyp/test-*.s5.*.tsv]

# The texts are already normalised, and this gives the authors' error counts.
normalize: none
