# Vantage settings. A config of your own needs only the keys that it changes. Paths are relative to it.

# The folder of photographs (a path)
images: ""
# A pulled data set to read when no folder is named; see `vantage datasets list` (text)
dataset: ""
# The folder for the results: new, empty or an earlier result (a path)
out: ""
# Starts every random choice, so that a run can be repeated (a whole number, 0 or more)
seed: 1

# Naming fingers and gestures
gesture:
  # A table of labelled hands to train on (a path)
  train: ""
  # A trained model to use instead (a path)
  model: ""
  # A table of points to answer (a path)
  predict: ""
  # Rows per gesture to draw from the hand model instead of both tables (a whole number from 0 to 100000)
  synthetic: 0
  # Whether the rows to answer are frames of one moving hand (true or false)
  sequence: false
  # The point that the others are measured from, if the table has it (text)
  wrist: "wrist"
  # Whether a gesture means the same from either hand (true or false)
  mirror: true
  # Full is more accurate; diagonal also takes unnamed, often missing or more than six points (one of auto, full,
  # diagonal)
  covariance: auto
  # The bases in each gesture's largest mixture; 0 chooses by validation (a whole number from 0 to 256)
  size: 0
  # The share of true gestures that may be flagged unknown (a number from 0 to 0.5)
  unknown_rate: 0.035

# `vantage reproduce gestures`
gesture_experiment:
  # Training hands per gesture (a whole number from 10 to 20000)
  train_rows: 4000
  # Test hands per gesture (a whole number from 1 to 20000)
  test_rows: 150
  # Bases per gesture for rigid hands (a whole number from 1 to 1000)
  rigid_bases: 150
  # Bases per gesture for non-rigid hands (a whole number from 1 to 1000)
  non_rigid_bases: 30
  # How the bases are fitted (one of em, kmeans)
  fit: em
  # The size of the back-propagation network (a whole number from 1 to 1000)
  hidden_units: 60
  # Degrees that a non-rigid hand turns about each axis (a number from 0 to 180)
  non_rigid_turn: 45
  # Degrees that each of its joints bends either way (a number from 0 to 90)
  non_rigid_bend: 20
  # The most missing dimensions in Figure 3 (a whole number from 0 to 9)
  most_missing: 6
  # Test hands per gesture for each point of Figure 3 (a whole number from 1 to 20000)
  missing_rows: 40
