//! The console that Windows opens for a program which is started from Explorer.
//!
//! A program that is built to have none is not waited for by a shell, and cannot print to it, and `periapse run` needs
//! both. So the manifest asks for none to be made, which Windows 11 24H2 and later grant, and on earlier versions the
//! game closes it.
#![expect(unsafe_code, reason = "calls Windows")]

use std::io::{self, IsTerminal};
use std::os::windows::io::AsRawHandle;
use std::sync::OnceLock;
use std::{ptr, thread};

use windows_sys::Win32::System::Console::{
    CTRL_CLOSE_EVENT, FreeConsole, GetConsoleProcessList, STD_ERROR_HANDLE, STD_INPUT_HANDLE,
    STD_OUTPUT_HANDLE, SetConsoleCtrlHandler, SetStdHandle,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};
use windows_sys::core::{BOOL, w};

use crate::failure::Failure;

/// Runs the game with no console of its own. If there is then nowhere to print an error, it is shown in a box.
pub(crate) fn without_own(play: impl FnOnce() -> Result<(), Failure>) -> Result<(), Failure> {
    close_if_unshared();
    play().inspect_err(|failure| {
        if let Failure::Input(cause) | Failure::Other(cause) = failure {
            show_if_unheard(cause);
        }
    })
}

/// Has `stop` called when the console is closed. Windows then gives the process five seconds to end.
pub(super) fn on_closing(stop: fn()) {
    static STOP: OnceLock<fn()> = OnceLock::new();
    unsafe extern "system" fn handle(event: u32) -> BOOL {
        let Some(stop) = STOP.get().filter(|_| event == CTRL_CLOSE_EVENT) else {
            return false.into();
        };
        stop();
        // It is on a thread of its own, and the process would be ended as soon as it returned.
        loop {
            thread::park();
        }
    }
    if STOP.set(stop).is_ok() {
        // SAFETY: the handler has the type that Windows expects, and lasts as long as the process.
        unsafe { SetConsoleCtrlHandler(Some(handle), true.into()) };
    }
}

fn close_if_unshared() {
    let mut processes = [0; 2];
    // SAFETY: the length is that of the list.
    if !io::stderr().is_terminal() || unsafe { GetConsoleProcessList(processes.as_mut_ptr(), 2) } != 1 {
        return;
    }
    // SAFETY: nothing holds the standard handles. They are cleared because Windows may reuse their numbers for files.
    unsafe {
        FreeConsole();
        for stream in [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE] {
            SetStdHandle(stream, ptr::null_mut());
        }
    }
}

fn show_if_unheard(error: &str) {
    if io::stderr().as_raw_handle().is_null() {
        let text: Vec<u16> = error.encode_utf16().chain([0]).collect();
        // SAFETY: both strings end in a zero, and outlive the call.
        unsafe { MessageBoxW(ptr::null_mut(), text.as_ptr(), w!("Periapse"), MB_ICONERROR) };
    }
}
