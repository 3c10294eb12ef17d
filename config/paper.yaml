# The method of section 6 of "Visibility Constraints on Features of 3D Objects", as a baseline:
#   vantage run config/paper.yaml --images photos --out result

capture:
  method: words
  space: circle

# Lowe's thresholds, on the whole picture.
features:
  working_size: 400
  max_keypoints: 1000
  contrast_threshold: 0.04
  edge_threshold: 10
  ignore_background: false

fit:
  method: paper
