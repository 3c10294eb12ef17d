description: 100 objects on a turntable, 72 colour views of each, 128 x 128
credit: Nene, Nayar and Murase, Columbia University
url: https://cave.cs.columbia.edu/old/databases/SLAM_coil-20_coil-100/coil-100/coil-100.zip
# The files are obj1__0.png to obj100__355.png.
objects: 100
views: 72
view_step: 5
