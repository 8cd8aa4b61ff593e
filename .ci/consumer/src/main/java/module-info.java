module app {
    requires dev.runnel;
}
