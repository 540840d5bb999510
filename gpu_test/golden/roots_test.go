package golden_test

import "testing"

func TestExample(test *testing.T) {
	t = test
	Example()
}
