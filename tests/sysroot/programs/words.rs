use std::collections::{BTreeMap, HashMap};
use std::{env, fs};

fn main() {
    let path = env::args().nth(1).unwrap();
    let mut counts: HashMap<String, u128> = HashMap::new();
    for word in fs::read_to_string(&path).unwrap().split_whitespace() {
        *counts.entry(word.to_uppercase()).or_default() += 1 << 70;
    }
    println!("{:?} {:.3}", counts.into_iter().collect::<BTreeMap<_, _>>(), 2.0_f64.sqrt());
    fs::write("copy.txt", "written").unwrap();
    println!("{} {}", fs::metadata("copy.txt").unwrap().len(), fs::read("missing").unwrap_err());
    std::process::exit(4);
}
