#include <iostream>

int main() { std::cout << "vantage " VANTAGE_VERSION "\n"; }
