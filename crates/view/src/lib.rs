//! A Periapse game drawn on a canvas: camera, instruments and map.
