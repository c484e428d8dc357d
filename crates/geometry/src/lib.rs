//! Polygons and balls in 2D: mass properties, overlap, distance and time of impact.
