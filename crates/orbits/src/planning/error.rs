//! Why a manoeuvre cannot be planned.

/// Why a manoeuvre cannot be planned. Each message is written for the pilot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message explains it")]
pub enum PlanError {
    #[error("there is no planet or moon to orbit")]
    NoPrimary,
    #[error("the craft has no engine strong enough")]
    NoEngine,
    #[error("that radius is below the surface")]
    BelowSurface,
    #[error("that radius is outside the primary's sphere of influence")]
    OutsideSphere,
    #[error("the path does not come to that apsis")]
    NoSuchApsis,
    #[error("the craft is already at that body")]
    AlreadyThere,
    #[error("the target goes round neither the primary nor what the primary goes round")]
    TooRemote,
    #[error("no transfer was found that clears the surface")]
    NoTransfer,
    #[error("that radius is too near the ground, or in air that would end the orbit")]
    TooLow,
    #[error("the path does not come into that body's sphere of influence")]
    NoPass,
    #[error("the path meets that body's surface: correct it first")]
    PassTooLow,
    #[error("no free return was found at that height")]
    NoFreeReturn,
    #[error("no burn was found that comes down on that site")]
    NoEntry,
    #[error("no route was found that way")]
    NoRoute,
}
