//! A physics engine for balls and springs in 2D and 3D.
