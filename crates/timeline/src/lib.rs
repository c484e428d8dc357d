//! One Periapse flight through time: warp, recording and rewind.
