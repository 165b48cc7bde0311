//! Starts a program so that neither it nor its children outlive us, even if we
//! are killed. They all end when the [`ProcessGroup`] is dropped.

pub use system::ProcessGroup;

/// The program leads a process group. A small guard process waits for the end
/// of a pipe that only we hold, and then kills the group. Linux's parent-death
/// signal would miss grandchildren, and macOS has none.
#[cfg(unix)]
mod system {
    use std::io::{self, Write};
    use std::os::unix::process::CommandExt;
    use std::path::Path;
    use std::process::{Child, Command, Stdio};

    /// Fixed text: the group arrives as a number on stdin, the scratch folder as an argument.
    const GUARD: &str = r#"trap '' HUP INT TERM; read group; read end; kill -s KILL -- "-$group"; rm -rf -- "$@""#;

    pub struct ProcessGroup {
        guard: Child,
        group: Option<i32>,
    }

    impl ProcessGroup {
        /// If we are killed, `scratch` is removed as well.
        pub fn spawn(mut command: Command, scratch: Option<&Path>) -> io::Result<(Child, ProcessGroup)> {
            let mut guard = Command::new("/bin/sh");
            guard.args(["-c", GUARD, "kostky-guard"]).args(scratch).process_group(0);
            guard.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
            let mut process_group = ProcessGroup {
                guard: guard.spawn()?,
                group: None,
            };
            let child = command.process_group(0).spawn()?;
            process_group.group = Some(child.id() as i32);
            if let Some(pipe) = &mut process_group.guard.stdin {
                pipe.write_all(format!("{}\n", child.id()).as_bytes())?;
            }
            Ok((child, process_group))
        }

        pub fn set_paused(&self, leader: &Child, paused: bool) {
            let signal = if paused { libc::SIGSTOP } else { libc::SIGCONT };
            // SAFETY: the call takes no pointer.
            unsafe { libc::killpg(leader.id() as i32, signal) };
        }
    }

    impl Drop for ProcessGroup {
        fn drop(&mut self) {
            if let Some(group) = self.group {
                // SAFETY: the call takes no pointer. The standard library cannot signal a group.
                unsafe { libc::killpg(group, libc::SIGKILL) };
            }
            let _ = self.guard.kill();
            let _ = self.guard.wait();
        }
    }
}

/// The program runs in a job object, which the system ends with its last handle.
#[cfg(windows)]
mod system {
    use std::ffi::c_void;
    use std::io;
    use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle, RawHandle};
    use std::os::windows::process::CommandExt;
    use std::path::Path;
    use std::process::{Child, Command};
    use std::ptr::null;

    const CREATE_SUSPENDED: u32 = 0x4;
    const CREATE_NO_WINDOW: u32 = 0x0800_0000;
    const EXTENDED_LIMIT_INFORMATION: i32 = 9;
    const DIE_ON_UNHANDLED_EXCEPTION: u32 = 0x400;
    const KILL_ON_JOB_CLOSE: u32 = 0x2000;

    /// `JOBOBJECT_EXTENDED_LIMIT_INFORMATION`, of which only the flags are used.
    #[repr(C)]
    #[derive(Default)]
    struct Limits {
        time_limits: [i64; 2],
        flags: u32,
        working_set: [usize; 2],
        processes: u32,
        affinity: usize,
        scheduling: [u32; 2],
        io_counters: [u64; 6],
        memory: [usize; 4],
    }

    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn CreateJobObjectW(attributes: *const c_void, name: *const u16) -> HandleOrNull;
        fn SetInformationJobObject(job: RawHandle, class: i32, limits: *const Limits, size: u32) -> i32;
        fn AssignProcessToJobObject(job: RawHandle, process: RawHandle) -> i32;
    }

    #[link(name = "ntdll")]
    unsafe extern "system" {
        fn NtResumeProcess(process: RawHandle) -> i32;
        fn NtSuspendProcess(process: RawHandle) -> i32;
    }

    pub struct ProcessGroup {
        _job: OwnedHandle,
    }

    impl ProcessGroup {
        pub fn spawn(mut command: Command, _scratch: Option<&Path>) -> io::Result<(Child, ProcessGroup)> {
            // SAFETY: both arguments may be null. The standard library has no job objects.
            let job = unsafe { CreateJobObjectW(null(), null()) };
            let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;
            let limits = Limits {
                flags: KILL_ON_JOB_CLOSE | DIE_ON_UNHANDLED_EXCEPTION,
                ..Limits::default()
            };
            // Suspended, so that it starts no child before it is in the job.
            let mut child = command.creation_flags(CREATE_NO_WINDOW | CREATE_SUSPENDED).spawn()?;
            let (handle, size) = (job.as_raw_handle(), size_of::<Limits>() as u32);
            // SAFETY: both handles are open, and `limits` has the layout and size that its class asks for.
            let running = unsafe {
                SetInformationJobObject(handle, EXTENDED_LIMIT_INFORMATION, &limits, size) != 0
                    && AssignProcessToJobObject(handle, child.as_raw_handle()) != 0
                    && NtResumeProcess(child.as_raw_handle()) >= 0
            };
            if !running {
                let error = io::Error::last_os_error();
                let _ = child.kill();
                return Err(error);
            }
            Ok((child, ProcessGroup { _job: job }))
        }

        /// Only the leader, not its children. Each pause needs a resumption of its own.
        pub fn set_paused(&self, leader: &Child, paused: bool) {
            let call = if paused { NtSuspendProcess } else { NtResumeProcess };
            // SAFETY: the handle is open for as long as `leader` lives.
            unsafe { call(leader.as_raw_handle()) };
        }
    }
}
