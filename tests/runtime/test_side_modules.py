"""dlopen and dlsym."""

import pytest

from tests.harness import WASM32, X86_64
from tests.runtime.support import run_with_library

PLUGIN = r"""
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
extern int shared;
extern jmp_buf landing;
int from_main(int);
static int hidden(int n) { return n + shared; }
static long long wide(long long n, double x) { return n * 2 + x; }
static struct { const char *name; int (*call)(int); int *data; } table[] = {{"a", hidden, &shared}, {"b", from_main}};
int calls;
__attribute__((constructor)) static void begin(void) { calls = 100; }
__attribute__((destructor)) static void end(void) { fputs("end\n", stdout); }
int run(int (*callback)(int)) {
  for (int i = 0; i < 2; i++) printf("%s %d\n", table[i].name, table[i].call(calls++));
  table[0].call = callback;
  *table[0].data += table[1].call == callback;
  return callback(1);
}
void *get_wide(void) { return wide; }
void *get_run(void) { return run; }
char *allocate(void) { char *p = malloc(30 << 20); p[(30 << 20) - 1] = 9; return p; }
void jump(void) { longjmp(landing, 1); }
"""
MAIN = r"""
#include <dlfcn.h>
#include <setjmp.h>
#include <stdio.h>
int shared = 5;
jmp_buf landing;
int from_main(int n) { return -n; }
int main(int argc, char **argv) {
  void *plugin = dlopen(argv[1], RTLD_NOW);
  if (!plugin) return puts(dlerror()), 1;
  int (*run)(int (*)(int)) = dlsym(plugin, "run");
  printf("%d\n", run(from_main));
  printf("%d %d %d\n", shared, *(int *)dlsym(plugin, "calls"), dlopen(argv[1], RTLD_NOW) == plugin);
  long long (*wide)(long long, double) = ((void *(*)(void))dlsym(plugin, "get_wide"))();
  printf("%lld %d\n", wide(1LL << 40, 3.0), ((void *(*)(void))dlsym(plugin, "get_run"))() == run);
  printf("%d %d\n", ((char *(*)(void))dlsym(plugin, "allocate"))()[(30 << 20) - 1],
         !dlsym(plugin, "hidden") && dlerror());
  if (!setjmp(landing)) ((void (*)(void))dlsym(plugin, "jump"))(), puts("not reached");
}
"""
EXPECTED = "a 105\nb -101\n-1\n6 102 1\n2199023255555 1\n9 1\nend\n"


@pytest.mark.parametrize(("triple", "target"), [(WASM32, "asmjs"), (X86_64, "js")])
def test_a_side_module_shares_data_functions_and_the_heap(workspace, triple, target):
    main = workspace.build_script(MAIN, triple, main_module=True, target=target, optimize="0")
    workspace.build_script(PLUGIN, triple, side_module=True, target=target, output="plugin.so")
    assert workspace.run_script(main, ["./plugin.so"]).text == EXPECTED
    workspace.build_script(
        "int missing(void); int f(void) { return missing(); }", triple, side_module=True, target=target, output="f.js"
    )
    assert "undefined symbol: missing" in workspace.run_script(main, ["./f.js"]).text
    assert "not a side module" in workspace.run_script(main, [str(main)]).text
    script = """
    assert.strictEqual(create({ print() {} }).callMain(["./plugin.so"]), 1);
    create({ modules: { "libp.so": require("./plugin.so") } }).callMain(["/lib/libp.so"]);
    """
    assert run_with_library(workspace, main, script) == EXPECTED


def test_a_side_module_updates_a_shared_mapping_atomically(workspace):
    main = """
        #include <dlfcn.h>
        #include <fcntl.h>
        #include <sys/mman.h>
        int main(void) {
          int *counter = mmap(0, 4096, PROT_READ | PROT_WRITE, MAP_SHARED, open("counter", O_RDWR), 0);
          return ((int (*)(int *))dlsym(dlopen("./atomic.so", RTLD_NOW), "add_five"))(counter);
        }"""
    plugin = "int add_five(_Atomic int *counter) { return *counter += 5; }"
    script = workspace.build_script(main, WASM32, main_module=True, optimize="0")
    side_module = workspace.build_script(plugin, WASM32, side_module=True, output="atomic.so")
    assert "__ll2js_compare_exchange" in side_module.read_text()
    counter = workspace.write_file("counter", "\2\0\0\0")
    assert workspace.run_script(script).status == 7
    assert counter.read_bytes() == b"\7\0\0\0"
