//! Taking the terminal over, running the event loop, and giving the terminal back however we end.

use std::io::{self, BufWriter, Write};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crossterm::event::{self, DisableMouseCapture, EnableMouseCapture, Event, KeyEvent, KeyModifiers};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, style};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use teban_engine::tr;

use super::{App, Screen};
use crate::store::context::Context;
use crate::store::failure::Failure;
use crate::ui::Key;

const IDLE: Duration = Duration::from_secs(3600);

/// Whether the terminal is ours. Panics and signals come with no context, so this is global.
static TAKEN: AtomicBool = AtomicBool::new(false);

/// Shows a screen, and all that it leads to, until the last is closed.
pub(crate) fn run(first: Box<dyn Screen>, context: &mut Context) -> Result<(), Failure> {
    let _guard = Guard::take()?;
    let mut terminal = Terminal::new(CrosstermBackend::new(BufWriter::with_capacity(1 << 16, io::stdout())))?;
    let mut app = App::new(first);
    loop {
        app.tick(context);
        if !app.is_running() {
            return Ok(());
        }
        {
            // Held so that no frame can follow a restore on another thread.
            let mut output = io::stdout().lock();
            if !TAKEN.load(Ordering::SeqCst) {
                return Err(tr!("a thread has crashed").into());
            }
            terminal.draw(|frame| app.draw(frame, context))?;
            if std::mem::take(&mut context.bell) {
                output.write_all(b"\x07")?;
                output.flush()?;
            }
        }
        let mut patience = app.wake_in().unwrap_or(IDLE);
        while event::poll(patience)? {
            let event = event::read()?;
            if let Event::Key(KeyEvent {
                code: Key::Char(key @ ('l' | 'z')), modifiers: KeyModifiers::CONTROL, ..
            }) = event
            {
                if key == 'z' {
                    suspend()?;
                }
                execute!(io::stdout(), Clear(ClearType::All))?;
                terminal.swap_buffers();
            }
            app.event(&event, context);
            // A flood of pointer moves costs one frame. Anything else is shown before the next is read.
            if !matches!(event, Event::Mouse(mouse) if mouse.kind == event::MouseEventKind::Moved) {
                break;
            }
            patience = Duration::ZERO;
        }
    }
}

struct Guard;

impl Guard {
    fn take() -> io::Result<Guard> {
        static WATCH: Once = Once::new();
        WATCH.call_once(|| {
            let report = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                restore();
                report(panic);
            }));
            #[cfg(unix)]
            restore_on_signals();
        });
        let guard = Guard;
        enter()?;
        Ok(guard)
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        restore();
    }
}

fn enter() -> io::Result<()> {
    TAKEN.store(true, Ordering::SeqCst);
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, Clear(ClearType::All), EnableMouseCapture, cursor::Hide)
}

fn restore() {
    let mut output = io::stdout().lock();
    if TAKEN.swap(false, Ordering::SeqCst) {
        // The terminal may be gone, and then there is nothing to restore.
        let _ = execute!(output, style::ResetColor, DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}

/// Every move is already on disk, so a signal need only restore the terminal and take its course.
#[cfg(unix)]
fn restore_on_signals() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM]) else { return };
    std::thread::spawn(move || {
        for signal in signals.forever() {
            let _no_more_frames = TAKEN.load(Ordering::SeqCst).then(|| io::stdout().lock());
            if TAKEN.load(Ordering::SeqCst) {
                restore();
            }
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
}

/// Ctrl-Z: gives the terminal to the shell until we are continued.
fn suspend() -> io::Result<()> {
    #[cfg(unix)]
    {
        restore();
        signal_hook::low_level::raise(signal_hook::consts::SIGTSTP)?;
        enter()?;
    }
    Ok(())
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};
    use teban_engine::Catalog;

    use super::*;
    use crate::screens::Flow;
    use crate::store::Store;
    use crate::ui::{Canvas, Input};

    struct Faulty;

    impl Screen for Faulty {
        fn draw(&mut self, _: &mut Canvas, _: &Context) {
            panic!("a fault in a screen");
        }

        fn input(&mut self, _: Input, _: &mut Context) -> Flow {
            Flow::Stay
        }
    }

    /// Runs itself again in a pseudo-terminal, to panic there.
    #[test]
    fn a_panic_is_reported_on_a_restored_terminal() {
        if let Some(folder) = std::env::var_os("TEBAN_FAULTY_SCREEN") {
            return run(Box::new(Faulty), &mut Context::with_store(Catalog::new(), Store::at(folder))).unwrap();
        }
        let (pty, folder) = (native_pty_system().openpty(PtySize::default()).unwrap(), tempfile::tempdir().unwrap());
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["a_panic_is_reported_on_a_restored_terminal", "--nocapture"]);
        command.env("TEBAN_FAULTY_SCREEN", folder.path());
        command.env("RUST_BACKTRACE", "0");
        let modes = || pty.master.get_termios().unwrap().local_flags;
        let (before, mut output) = (modes(), Vec::new());
        let mut child = pty.slave.spawn_command(command).unwrap();
        drop(pty.slave);
        pty.master.try_clone_reader().unwrap().read_to_end(&mut output).unwrap();
        assert!(!child.wait().unwrap().success());
        let mut emulator = vt100::Parser::new(60, 200, 0);
        emulator.process(&output);
        let screen = emulator.screen();
        assert!(
            screen.contents().contains("a fault in a screen") && !screen.alternate_screen() && !screen.hide_cursor()
        );
        assert_eq!(modes(), before);
    }
}
