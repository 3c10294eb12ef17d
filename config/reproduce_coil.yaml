# `vantage reproduce coil`: section 6 and Figures 4 and 5 of "Visibility Constraints on Features of 3D Objects".
dataset: coil-20

# The paper places 36 of the 72 views in a model built from 18.
capture:
  every: 2

coil:
  training_every: 2
  sheets: [4, 3]
  feature_object: 4
  # Each undoes one of our changes to the paper's method.
  changes:
    - "no tracks or tour: capture.method=words capture.space=circle"
    - "no faint keypoints: features.contrast_threshold=0.04 features.edge_threshold=10"
    - "no background removal: features.ignore_background=false"
    - "no direction of motion: order.motion_weight=0 order.curl_weight=0"
    - "no outline: order.outline_weight=0"
    - "no colour: order.colour_weight=0"
    - "no price on uneven steps: order.unevenness=0"
    - "no measured angles: capture.measure_angles=false"
