# The gesture stage on hands drawn from the built-in 3D model. It needs no data:
#
#     vantage run config/gestures.yaml --out result
#
# The result holds both tables, as examples of the format. For your own, replace `synthetic` with
#
#     train: hands.csv
#     predict: points.csv
gesture:
  synthetic: 200
