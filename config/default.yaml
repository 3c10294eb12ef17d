# Vantage settings. A config of your own needs only the keys that it changes. Paths are relative to it.

# The folder of photographs (a path)
images: ""
# A pulled data set to read when no folder is named; see `vantage datasets list` (text)
dataset: ""
# The folder for the results: new, empty or an earlier result (a path)
out: ""
# Starts every random choice, so that a run can be repeated (a whole number, 0 or more)
seed: 1

# Which images `run` uses, and how
capture:
  # A folder with NAME.png for each masked image, zero where it is to be ignored (a path)
  masks: ""
  # The objects to take from a COIL-style folder; none means each (a list with no repeats, each item a whole number from
  # 0 to 1000000)
  objects: []
  # Take every n-th view (a whole number from 1 to 1000000)
  every: 1
  # The most frames to take from a video (a whole number from 4 to 5000)
  video_frames: 120
  # Where the viewpoints lie (one of auto, circle, sphere)
  space: auto
  # Features are tracked keypoints or, as in the paper, k-means words (one of tracks, words)
  method: tracks
  # The size of the k-means vocabulary; 0 for one word per three keypoints (a whole number from 0 to 4096)
  words: 0
  # Order k-means words by moves that refit the arcs; if false, by the `fit` section's search (true or false)
  refit_arcs: true
  # The most tracks that the model keeps (a whole number from 10 to 1000000)
  max_features: 20000
  # Measure the steps from the tracks; if false, guess them from appearance (true or false)
  measure_angles: true
  # Measure perspective cameras, where the images have the pixels for it (true or false)
  cameras: true
  # Write report.html (true or false)
  report: true

# Keypoints
features:
  # The object's region is shrunk to the area of a square with this side, in pixels (a whole number from 32 to 2048)
  working_size: 144
  # The size of a closer look, taken if the camera moves or the first leaves doubt; 0 for none (a whole number from 0 to
  # 2048)
  max_working_size: 400
  # The strongest keypoints kept per image; more in a closer look (a whole number from 8 to 4096)
  max_keypoints: 300
  # SIFT's least contrast (a number from 0 to 1)
  contrast_threshold: 0.004
  # SIFT's largest ratio of curvatures (a number from 1 to 1000)
  edge_threshold: 15
  # Describe every keypoint as if it pointed up, for a camera that is never rolled (true or false)
  upright: false
  # Crop to what moves, and ignore texture that stands still (true or false)
  ignore_background: true

# The cost of a step from one view to the next; shared words count 1
order:
  # How much it counts that the near surface always moves the same way (a number from 0 to 100)
  motion_weight: 0.67
  # How much it counts that the picture always turns the same way (a number from 0 to 100)
  curl_weight: 0.19
  # How much the outline counts (a number from 0 to 100)
  outline_weight: 0.8
  # How much colour counts (a number from 0 to 100)
  colour_weight: 0.07
  # How much it counts that blocks of pixels are found again (a number from 0 to 100)
  detail_weight: 0.8
  # The price of steps that are narrow and wide by turns (a number from 0 to 1)
  unevenness: 0.6
  # The least number of other views that each is matched with (a whole number from 3 to 72)
  candidates: 8

# Fitting a visibility model to a noisy sign matrix
fit:
  # Posterior sampling from a spectral start, or the local search of section 5.1 (one of default, paper)
  method: default
  # Scales the default search's number of sweeps (a number from 0.1 to 100)
  effort: 1
  # Aim at the noise-free matrix; if false, at the least Hamming distance to the input (true or false)
  average: true
  # The most rounds of the paper's search (a whole number from 1 to 10000)
  max_rounds: 100
  # Its passes over the views, per feature and round (a whole number from 1 to 1000)
  perceptron_epochs: 20
  # Its random viewpoints per round (a whole number from 1 to 20000)
  viewpoint_samples: 1000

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

# `vantage reproduce coil`, on the objects and views that `capture` chooses
coil:
  # Build the model from every n-th of the views (a whole number from 1 to 1000)
  training_every: 2
  # The objects of Figure 4; the first object if none of them is there (a list with no repeats, each item a whole number
  # from 0 to 1000000)
  sheets: []
  # The object of Figure 5, likewise (a whole number from 0 to 1000000)
  feature_object: 4
  # Further methods to compare, each as 'name: key=value key=value' (a list with no repeats, each item text)
  changes: []

# `vantage reproduce synthetic`
synthetic:
  # The numbers of views, with a plot for each (a list with no repeats, each item a whole number from 1 to 20000)
  views: [20, 100, 200]
  # The number of features (a whole number from 1 to 20000)
  features: 100
  # The probabilities with which entries are flipped (a list with no repeats, each item a number from 0 to 0.5)
  noise: [0, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3]
  # Random matrices per point (a whole number from 1 to 1000)
  trials: 5
  # Degrees from the centre to the edge of the smallest arc or disc (a number from 0 to 180)
  least_radius: 30
  # The same for the largest (a number from 0 to 180)
  most_radius: 90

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
