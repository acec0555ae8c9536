# Garnerin, Rossato and Besacier (2019), from the first author's files. docs/paper.md says where to get them.
#   voxparity audit examples/garnerin2019/study.yaml --data FOLDER
title: Gender in French broadcast corpora (Garnerin, Rossato and Besacier 2019)

columns:
  show: id_show

# The pattern leaves out the *_speaker_class.csv files of the author's folder, which are not turns.
# `multi_spk` marks overlap and is no person, but the paper counts it as a speaker, so it stays.
train:
  - path: train_data_shows/train_acoustic_show*[0-9].csv
    columns:
      id: id_turn
      speaker: name
      episode: id_episode

# Words and errors per speaker per episode, with the author's roles. There is no text.
references:
  - path: wer_by_episode.csv
    columns:
      role: spk_class
      words: wc
      errors: mistakes
      speech_type: id_show
    values:
      role: {1: punctual, 2: other, 3: other, 4: anchor}
      speech_type:
        {
          1: prepared, 17: prepared, 19: prepared, 20: prepared, 23: prepared,
          5: spontaneous, 6: spontaneous, 11: spontaneous, 15: spontaneous,
          18: spontaneous, 21: spontaneous, 24: spontaneous,
        }

meta:
  - path: mapping_files/showid2name.csv
    columns:
      show_name: name
