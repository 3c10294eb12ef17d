description: 20 objects on a turntable, 72 grey views of each, 128 x 128
credit: Nene, Nayar and Murase, Columbia University
url: https://cave.cs.columbia.edu/old/databases/SLAM_coil-20_coil-100/coil-20/coil-20-proc.zip
# The files are obj1__0.png to obj20__71.png.
objects: 20
views: 72
view_step: 1
