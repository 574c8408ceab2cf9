// Rust's threads, locks, channels and thread-locals. The output does not depend on the schedule.
use std::cell::Cell;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{mpsc, Arc, Barrier, Condvar, Mutex, OnceLock, RwLock};
use std::{thread, time::Duration};

static DROPPED_TOTAL: AtomicUsize = AtomicUsize::new(0);
static ANSWER: OnceLock<usize> = OnceLock::new();

struct Counter(Cell<usize>);
impl Drop for Counter {
    fn drop(&mut self) {
        DROPPED_TOTAL.fetch_add(self.0.get(), SeqCst);
    }
}
thread_local!(static COUNTER: Counter = Counter(Cell::new(1)));

fn main() {
    let (sender, receiver) = mpsc::sync_channel(2);
    let shared = Arc::new((Mutex::new(0), Condvar::new(), Barrier::new(4), RwLock::new(0)));
    let workers: Vec<_> = (0..4)
        .map(|index| {
            let (sender, shared) = (sender.clone(), shared.clone());
            let work = move || {
                let (turn, changed, barrier, total) = &*shared;
                *changed.wait_while(turn.lock().unwrap(), |turn| *turn != 3 - index).unwrap() += 1;
                changed.notify_all();
                barrier.wait();
                for value in 0..100 {
                    COUNTER.with(|counter| counter.0.set(counter.0.get() + index));
                    sender.send(value * index).unwrap();
                }
                *total.write().unwrap() += ANSWER.get_or_init(|| {
                    thread::sleep(Duration::from_millis(1));
                    42
                });
                thread::current().name().unwrap().to_owned()
            };
            thread::Builder::new().name(format!("worker {index}")).spawn(work).unwrap()
        })
        .collect();
    println!("received {}", receiver.iter().take(400).sum::<usize>());
    println!("{:?}", workers.into_iter().map(|worker| worker.join().unwrap()).collect::<Vec<_>>());
    println!("{:?} {} {:?}", DROPPED_TOTAL, shared.3.read().unwrap(), receiver.recv_timeout(Duration::from_millis(2)));

    let flag = AtomicBool::new(false);
    thread::scope(|scope| {
        let parked = scope.spawn(|| {
            thread::park();
            flag.store(true, SeqCst);
        });
        parked.thread().unpark();
        while !flag.load(SeqCst) {
            std::hint::spin_loop();
        }
    });
}
