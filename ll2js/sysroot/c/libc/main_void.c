#include "entry.h"

DECLARE_MAIN(void);

int __ll2js_main_void(void) { exit(user_main()); }
