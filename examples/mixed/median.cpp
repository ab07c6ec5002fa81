#include "median.hpp"
#include <algorithm>

int median(std::vector<int> numbers) {
    std::sort(numbers.begin(), numbers.end());
    return numbers.at(numbers.size() / 2);
}
