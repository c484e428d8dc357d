mod charter;
mod contracts;
mod kept;
mod money;
mod rig;
mod rounds;
