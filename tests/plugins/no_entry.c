__attribute__((visibility("default"))) int unrelated_function(void) { return 0; }
