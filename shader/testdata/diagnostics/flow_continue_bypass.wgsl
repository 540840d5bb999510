fn f(skip: bool) {
  loop {
    if skip { continue; }
    let done = true;
    continuing { break if done; }
  }
}
