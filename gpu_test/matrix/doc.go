// Package matrix tests subgroup matrices on every driver that has them.
package matrix
