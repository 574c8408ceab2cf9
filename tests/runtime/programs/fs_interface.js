// Checks of Emscripten's `FS`. They pass with Emscripten 4.0.9's own output too: `node fs_interface.js OUTPUT.js`.
const assert = require("assert");
const hostFs = require("fs");
const create = require(require("path").resolve(process.argv[2]));

const [EACCES, EAGAIN, EBADF, EBUSY, EEXIST, EINVAL, EIO, ENOENT, ESPIPE, EXDEV] = [2, 6, 8, 10, 20, 28, 29, 44, 70, 75];
const equal = assert.deepStrictEqual;

async function instantiate(options) {
  const m = await create(options);
  const { FS } = m;
  return {
    ...m,
    open: m.cwrap("open_file", "number", ["string", "number"]),
    read: m.cwrap("read_text", "string", ["number", "number"]),
    write: m.cwrap("write_text", "number", ["number", "string"]),
    readText: (path) => FS.readFile(path, { encoding: "utf8" }),
    list: (path) => FS.readdir(path).filter((name) => name[0] != ".").sort(),
    getMode: (path) => FS.lstat(path).mode.toString(8),
    assertErrno: (errno, action) => assert.throws(action, (e) => e instanceof FS.ErrnoError && e.errno == errno),
  };
}

const checks = {
  async initialFiles() {
    const preRun = ({ FS }) => FS.createDataFile("/", "early", "x", false, false) || FS.writeFile("/early", "y");
    const m = await instantiate({ preRun: [preRun] });
    equal(m.list("/"), ["assets", "dev", "early", "home", "preloaded", "proc", "tmp"]);
    equal([m.list("/home"), m.list("/proc/self/fd"), m.FS.cwd()], [["web_user"], ["0", "1", "2"], "/"]);
    equal([m.list("/assets"), m.list("/preloaded")], [["a.txt", "sub"], ["a.txt", "sub"]]);
    equal(["/assets/sub/b", "/preloaded/sub/b", "/preloaded/a.txt"].map(m.readText), ["second", "second", "first"]);
    equal(["/tmp", "/assets/a.txt", "/preloaded/a.txt"].map(m.getMode), ["40777", "100777", "100777"]);
    m.FS.writeFile("/preloaded/a.txt", " and more", { flags: "a" });
    equal(["/preloaded/a.txt", "/preloaded/sub/b"].map(m.readText), ["first and more", "second"]);
    m.assertErrno(EACCES, () => m.readText("/early"));
    equal([m.open("/early", 0), m.open(__filename, 0)], [-EACCES, -ENOENT]);
  },

  async streams() {
    const m = await instantiate(), { FS } = m;
    const stream = FS.open("tmp/f", "w+");
    equal([stream.fd, stream.path, stream.seekable, stream.flags & 3], [3, "/tmp/f", true, 2]);
    equal(FS.write(stream, Buffer.from("-abc-"), 1, 3) + FS.write(stream, [100, 101], 0, 2), 5);
    equal([m.write(stream.fd, "f"), stream.position, FS.llseek(stream, -4, 2), m.read(stream.fd, 2)], [1, 6, 2, "cd"]);
    const words = new Int16Array(4);
    equal([FS.read(stream, words, 1, 3, 0), [...words], stream.position], [3, [0, 97, 98, 99], 4]);
    FS.ftruncate(stream.fd, 2);
    FS.write(stream, new Int8Array([-1]), 0, 1, 4);
    equal([[...FS.readFile("/tmp/f")], FS.fstat(stream.fd).size], [[97, 98, 0, 0, 255], 5]);
    assert(FS.getStream(3) === stream && FS.streams[3] === stream && stream.node === FS.lookupPath("/tmp/f").node);
    m.assertErrno(EINVAL, () => FS.llseek(stream, -1, 0));
    FS.close(stream);
    const reused = FS.getStream(m.open("/tmp/f", 0));
    equal([reused.fd, reused.path, FS.isClosed(stream), FS.readlink("/proc/self/fd/3")], [3, "/tmp/f", true, "/tmp/f"]);
    m.assertErrno(EBADF, () => FS.read(stream, words, 0, 1));
    m.assertErrno(EBADF, () => FS.write(reused, words, 0, 1));
  },

  async nodes() {
    const m = await instantiate(), { FS } = m;
    const directory = FS.mkdir("/d");
    equal(FS.createPath(directory, "p/q", true, true), "/d/p/q");
    const bytes = new Uint8Array([1, 2]);
    FS.createDataFile(directory, "copied", bytes, true, true);
    FS.createDataFile("/d/text", null, "é€", true, false);
    FS.createDataFile("/d", "array", [3, 260], true, true);
    bytes[0] = 9;
    equal(["copied", "text", "array"].map((name) => [...FS.readFile("/d/" + name)]), [[1, 2], [233, 172], [3, 4]]);
    equal(["/d", "/d/copied", "/d/text"].map(m.getMode), ["40777", "100777", "100555"]);
    m.assertErrno(EEXIST, () => FS.createDataFile("/d", "text", "", true, true));
    m.assertErrno(EACCES, () => FS.writeFile("/d/text", ""));
    FS.symlink("d/copied", "/link");
    FS.rename("/d/p", "/moved");
    const { node, path } = FS.lookupPath("/link", { follow: true });
    equal([path, node.name, node.usedBytes, [...node.contents], node.isFolder], ["/d/copied", "copied", 2, [1, 2], false]);
    equal([node.parent === directory, Object.keys(directory.contents).sort()], [true, ["array", "copied", "text"]]);
    equal([FS.getPath(FS.findObject("/moved/q")), FS.findObject("/none")], ["/moved/q", null]);
    equal([FS.lookupPath("/d/none", { parent: true }).path, FS.isLink(FS.lookupPath("/link").node.mode)], ["/d", true]);
    FS.utime("/link", 1500, 2500);
    equal([+FS.stat(path).atime, +FS.stat(path).mtime, node.mtime], [1500, 2500, 2500]);
    FS.chmod("/moved", 0o600);
    const { error, name, parentPath } = FS.analyzePath("/moved/q");
    equal([error, name, parentPath], [EACCES, "q", "/moved"]);
  },

  async devices() {
    const m = await instantiate(), { FS } = m, events = [];
    FS.registerDevice(FS.makedev(80, 1), {
      open: (stream) => (stream.remaining = [65, 66, 67]),
      close: (stream) => events.push(stream.remaining.length),
      read(stream, buffer, offset, length) {
        const part = stream.remaining.splice(0, length);
        buffer.set(part, offset);
        return part.length;
      },
      write(stream, buffer, offset, length, position) {
        if (position) throw new FS.ErrnoError(m.ERRNO_CODES.EIO);
        events.push(buffer[offset]);
        return 1;
      },
    });
    FS.mkdev("/dev/custom", FS.makedev(80, 1));
    const fd = m.open("/dev/custom", 2);
    equal([m.write(fd, "é"), m.write(fd, "x"), m.read(fd, 2), m._seek_file(fd, 0, 0)], [1, -EIO, "AB", -ESPIPE]);
    equal([m._close_file(fd), events, FS.isChrdev(FS.stat("/dev/custom").mode)], [0, [-61, 1], true]);
    const input = [104, 105, null, undefined];
    FS.createDevice("/dev", "callbacks", () => input.shift(), (byte) => events.push(byte));
    const other = m.open("/dev/callbacks", 2);
    equal([m.read(other, 9), m.read(other, 9), m.write(other, "A"), events.pop()], ["hi", `${-EAGAIN}`, 1, 65]);
  },

  async standardStreams() {
    const lines = [], bytes = [], input = [97, 10, 98, null, null];
    const preRun = ({ FS }) => FS.init(() => input.shift(), null, (byte) => bytes.push(byte));
    const m = await instantiate({ preRun: [preRun], print: (line) => lines.push(line) });
    equal([m.read(0, 9), m.read(0, 9), [0, 1, 2].map((fd) => m._is_terminal(fd))], ["a\nb", "", [0, 1, 0]]);
    m.write(1, "one ");
    m.write(m.open("/dev/stdout", 1), "line\n");
    m.write(2, "A");
    equal([lines, bytes], [["one line"], [65]]);
    equal((await instantiate()).read(0, 99), "from the process");
  },

  async mounts() {
    const m = await instantiate(), { FS } = m;
    FS.createPath("/", "m/hidden");
    const root = FS.mount(m.MEMFS, {}, "/m");
    FS.writeFile("/m/f", "x");
    equal([m.list("/m"), FS.getPath(FS.findObject("/m/f")), root.mount.mountpoint], [["f"], "/m/f", "/m"]);
    assert(FS.isMountpoint(FS.lookupPath("/m", { follow_mount: false }).node));
    m.assertErrno(EXDEV, () => FS.rename("/m/f", "/f"));
    m.assertErrno(EBUSY, () => FS.mount(m.MEMFS, {}, "/m"));
    m.assertErrno(ENOENT, () => FS.mount(m.MEMFS, {}, "/none"));
    FS.unmount("/m");
    equal(m.list("/m"), ["hidden"]);
    m.assertErrno(EINVAL, () => FS.unmount("/m"));

    const calls = [];
    const syncfs = (mount, populate, callback) => setTimeout(() => callback(calls.push(populate) && null));
    FS.mount({ mount: (mount) => m.MEMFS.mount(mount), syncfs }, {}, "/m");
    equal([await new Promise((resolve) => FS.syncfs(true, resolve)), calls], [null, [true]]);
  },

  async hostAndProxyMounts() {
    const m = await instantiate(), other = await instantiate(), { FS } = m;
    const directory = hostFs.mkdtempSync("host");
    ["/host", "/proxy"].forEach((path) => FS.mkdir(path));
    FS.mount(FS.filesystems.NODEFS, { root: directory }, "/host");
    FS.mount(m.PROXYFS, { root: "/tmp", fs: other.FS }, "/proxy");
    for (const mountpoint of ["/host", "/proxy"]) {
      FS.mkdir(mountpoint + "/d");
      FS.chdir(mountpoint + "/d");
      const fd = m.open("f", 2 | 64);
      equal([m.write(fd, "text"), m._seek_file(fd, -3, 2), m.read(fd, 9), m._close_file(fd)], [4, 1, "ext", 0]);
      FS.rename("f", "g");
      equal([m.list("."), m.readText("g"), FS.isFile(FS.findObject("g").mode)], [["g"], "text", true]);
      m.assertErrno(ENOENT, () => FS.readFile("none"));
      equal(m.open("none", 0), -ENOENT);
    }
    equal([hostFs.readFileSync(directory + "/d/g", "utf8"), other.readText("/tmp/d/g")], ["text", "text"]);
  },

  async deferredFiles() {
    const preRun = ({ FS }) => FS.createPreloadedFile("/tmp", "early", "assets/a.txt", true, true);
    const m = await instantiate({ preRun: [preRun] });
    equal(m.readText("/tmp/early"), "first");
    m.FS.createLazyFile("/tmp", "lazy", "written-later", true, false);
    hostFs.writeFileSync("written-later", "late");
    equal([m.read(m.open("/tmp/lazy", 0), 9), m.FS.stat("/tmp/lazy").size], ["late", 4]);
  },

  async paths() {
    const { PATH, PATH_FS, FS } = await instantiate();
    FS.chdir("/tmp");
    const describe = (path) =>
      [PATH.normalize(path), PATH.dirname(path), PATH.basename(path), PATH_FS.resolve(path), PATH_FS.relative("/a/z", path)].join();
    equal(["/", "a/", "/a//b/../c/", "../a/./..", "a/b.c"].map(describe), [
      "/,/,/,/,../..",
      "a/,.,a,/tmp/a,../../tmp/a",
      "/a/c/,/a//b/..,c,/a/c,../c",
      "..,../a/.,..,/,../..",
      "a/b.c,a,b.c,/tmp/a/b.c,../../tmp/a/b.c",
    ]);
    equal([PATH.splitPath("a/b.c.d"), PATH.join("a", "..", "b")], [["", "a/", "b.c.d", ".d"], "b"]);
  },
};

(async () => {
  for (const [name, check] of Object.entries(checks))
    await check().then(() => console.log("ok"), (error) => console.log(name, error));
})();
