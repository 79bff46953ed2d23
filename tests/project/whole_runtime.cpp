// Linked with every object of libnebula, so that test_layers.py can see what they need.
int main() {
    return 0;
}
