sources:
  - name: raw
    schema: main
    loader: voxparity
    description: What the Python steps make of the input files, once Great Expectations has passed it.
    tables:
      - name: segments
        identifier: labelled_segments
        description: >-
          Python step: read from the corpus files and joined to the metadata. One row for each stretch of the
          corpus, under pseudonyms when the study is anonymised.
        config:
          meta:
            dagster:
              asset_key: [segments]
        columns:
          - name: segment
            description: "{{ doc('segment') }}"
          - name: file
            description: "{{ doc('file') }}"
          - name: line
            description: "{{ doc('line') }}"
          - name: id
            description: "{{ doc('id') }}"
          - name: split
            description: "{{ doc('split') }}"
          - name: corpus
            description: "{{ doc('corpus') }}"
          - name: show
            description: "{{ doc('show') }}"
          - name: episode
            description: "{{ doc('episode') }}"
          - name: channel
            description: "{{ doc('channel') }}"
          - name: speaker
            description: "{{ doc('speaker') }}"
          - name: gender
            description: "{{ doc('gender') }}"
          - name: start
            description: "{{ doc('start') }}"
          - name: "end"
            description: "{{ doc('end') }}"
          - name: speech_type
            description: "{{ doc('speech_type') }}"
          - name: medium
            description: "{{ doc('medium') }}"
          - name: date
            description: "{{ doc('date') }}"
          - name: audio
            description: "{{ doc('audio') }}"
          - name: has_two_genders
            description: "{{ doc('has_two_genders') }}"
          - name: is_placeholder
            description: "{{ doc('is_placeholder') }}"
          - name: year
            description: "{{ doc('year') }}"
          - name: kind
            description: "`speech`, `gap` or `ignored`."
          - name: duration
            description: "Length in seconds, clipped to any scored regions."
          - name: stated_duration
            description: "The duration that the file states, if any."
          - name: has_reference
            description: "The row has a transcript."
          - name: words
            description: "Reference words, where counts stand in for text."
          - name: errors
            description: "Errors, where counts stand in for text."
          - name: role
            description: "The role that the input states, if any."
          - name: status
            description: "The input's `status` column."
      - name: counts
        description: >-
          Python step: hypotheses attributed to turns, normalised and aligned. One row for each system and
          turn outside the training set, and for words that nobody said.
        config:
          meta:
            dagster:
              asset_key: [counts]
        columns:
          - name: system
            description: "{{ doc('system') }}"
          - name: segment
            description: "{{ doc('segment') }}"
          - name: outcome
            description: "{{ doc('outcome') }}"
          - name: words
            description: "{{ doc('words') }}"
          - name: substitutions
            description: "{{ doc('substitutions') }}"
          - name: deletions
            description: "{{ doc('deletions') }}"
          - name: insertions
            description: "{{ doc('insertions') }}"
          - name: errors
            description: "{{ doc('errors') }}"
          - name: hypothesis
            description: "The recognised text that goes to this turn."
          - name: hypothesis_is_normalized
            description: "That text was cut from a passage, and is normalised already."
          - name: hypothesis_has_markup
            description: "That text is in NIST notation."
      - name: clipped_pieces
        description: One row for each part inside a scored region of a turn that crosses a region's edge.
        config:
          meta:
            dagster:
              asset_key: [segments]
        columns:
          - name: segment
            description: "{{ doc('segment') }}"
          - name: start
            description: "{{ doc('start') }}"
          - name: "end"
            description: "{{ doc('end') }}"
      - name: settings
        description: >-
          One row with the study's role settings.
        config:
          meta:
            dagster:
              asset_key: [study_files]
        columns:
          - name: role_threshold
            description: "The share of turns and of time that makes an anchor."
          - name: role_scope
            description: "`episode`, `show`, `corpus` or `split`."
      - name: group_wer
        description: >-
          Python step: one row for each system, split and gender, and for `all`, with coverage beside WER.
        config:
          meta:
            dagster:
              asset_key: [group_wer]
        columns:
          - name: system
            description: "{{ doc('system') }}"
          - name: split
            description: "{{ doc('split') }}"
          - name: gender
            description: "A gender, or `all`."
          - name: speakers
            description: "{{ doc('speakers') }}"
          - name: turns
            description: "{{ doc('turns') }}"
          - name: scored_turns
            description: "Turns that count towards WER."
          - name: missing_turns
            description: "Those of them with no hypothesis, which are all deletions."
          - name: coverage
            description: "Share of turns that are scored against a hypothesis."
          - name: words
            description: "{{ doc('words') }}"
          - name: substitutions
            description: "{{ doc('substitutions') }}"
          - name: deletions
            description: "{{ doc('deletions') }}"
          - name: insertions
            description: "{{ doc('insertions') }}"
          - name: errors
            description: "{{ doc('errors') }}"
          - name: wer
            description: "{{ doc('wer') }}"
