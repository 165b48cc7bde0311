//! A network of the test's own: Linux network namespaces on a bridge, with no link to anything else.

use super::process::Process;
use crate::support::programs::KOSTKY;
use crate::support::wait::wait_until;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};
use tempfile::TempDir;

/// In milliseconds each way on each machine's link, with its jitter.
const DELAY: &str = "20+10";
const LOSS_PERCENT: u32 = 3;
/// The namespace that holds the bridge.
const SWITCH: &str = "switch";

pub struct Lan {
    prefix: String,
    namespaces: Vec<String>,
    /// The programs that delay the links.
    helpers: Vec<Child>,
    folder: TempDir,
}

impl Lan {
    /// Each machine has a name and an address such as `10.77.0.1/24`.
    pub fn new(machines: &[(&str, &str)], folder: TempDir) -> Lan {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        let mut lan = Lan {
            prefix: format!(
                "kostky-{}-{}-",
                std::process::id(),
                COUNT.fetch_add(1, Ordering::Relaxed)
            ),
            namespaces: Vec::new(),
            helpers: Vec::new(),
            folder,
        };
        lan.add_namespace(SWITCH);
        lan.run(SWITCH, "ip link add name lan up type bridge");
        for (name, address) in machines {
            lan.add_machine(name, address);
        }
        lan
    }

    pub fn folder(&self) -> &TempDir {
        &self.folder
    }

    /// Runs a command on a machine to its end, and gives its output.
    #[track_caller]
    pub fn run(&self, machine: &str, line: &str) -> String {
        let output = self.command(machine).args(line.split(' ')).output().unwrap();
        assert!(
            output.status.success(),
            "{line}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).unwrap()
    }

    /// Kostky with its real defaults, which are safe to use only here.
    pub fn kostky(&self, machine: &str, arguments: &str) -> Process {
        let mut command = self.command(machine);
        command.arg(KOSTKY).env_remove(kostky::os::confinement::VARIABLE);
        Process::spawn(command, arguments, &self.folder)
    }

    /// Pulls a machine's cable, or plugs it in again.
    pub fn set_connected(&self, machine: &str, is_connected: bool) {
        let master = if is_connected { "master lan" } else { "nomaster" };
        self.run(SWITCH, &format!("ip link set {machine}-out {master}"));
    }

    fn command(&self, machine: &str) -> Command {
        let mut command = Command::new("ip");
        command.args(["netns", "exec", &format!("{}{machine}", self.prefix)]);
        command
    }

    fn add_namespace(&mut self, machine: &str) {
        let name = format!("{}{machine}", self.prefix);
        let added = Command::new("ip").args(["netns", "add", &name]).output();
        assert!(
            added.as_ref().is_ok_and(|output| output.status.success()),
            "Cannot make a network namespace. This test needs root, and the packages \
             iproute2, nftables, vde-switch and vde-wirefilter: {added:?}"
        );
        self.namespaces.push(name);
        self.run(machine, "ip link set lo up");
    }

    /// The machine's link leads to a tap, a program delays each packet, and a second tap is on the bridge.
    fn add_machine(&mut self, name: &str, address: &str) {
        self.add_namespace(name);
        for line in [
            format!("ip link add name {name}-near up type bridge"),
            format!(
                "ip link add {name}-link up master {name}-near type veth peer eth0 netns {}{name}",
                self.prefix
            ),
            format!("ip tuntap add {name}-in mode tap"),
            format!("ip tuntap add {name}-out mode tap"),
            format!("ip link set {name}-in up master {name}-near"),
            format!("ip link set {name}-out up master lan"),
        ] {
            self.run(SWITCH, &line);
        }
        let socket = self.folder.path().join(format!("{name}-socket"));
        self.start_helper(&[
            "vde_switch",
            "--hub",
            "--tap",
            &format!("{name}-in"),
            "--sock",
            socket.to_str().unwrap(),
        ]);
        wait_until("vde_switch, which has to be installed", || socket.join("ctl").exists());
        self.start_helper(&[
            "wirefilter",
            "-v",
            &format!("{}:tap://{name}-out", socket.display()),
            "-d",
            DELAY,
        ]);
        for line in [
            &format!("ip address add {address} dev eth0"),
            "ip link set eth0 up",
            "nft add table inet test",
            "nft add chain inet test in { type filter hook input priority 0 ; }",
            &format!("nft add rule inet test in iifname eth0 numgen random mod 100 < {LOSS_PERCENT} drop"),
        ] {
            self.run(name, line);
        }
        wait_until("wirefilter, which has to be installed", || {
            self.run(SWITCH, &format!("ip link show {name}-out"))
                .contains("state UP")
        });
    }

    fn start_helper(&mut self, words: &[&str]) {
        let mut command = self.command(SWITCH);
        // Both programs end when their input does.
        command
            .args(words)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        self.helpers.push(command.spawn().unwrap());
    }
}

impl Drop for Lan {
    fn drop(&mut self) {
        for helper in &mut self.helpers {
            let _ = helper.kill();
            let _ = helper.wait();
        }
        for name in &self.namespaces {
            let _ = Command::new("ip").args(["netns", "delete", name]).status();
        }
    }
}
