// Building this compiles the parts of the standard library that solutions usually import.
package main

import (
	_ "bufio"
	_ "container/heap"
	_ "container/list"
	_ "fmt"
	_ "math/big"
	_ "os"
	_ "sort"
	_ "strconv"
	_ "strings"
)

func main() {}
