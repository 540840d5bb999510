// Package debugging tests, on every driver, the tools that find faults in shaders.
package debugging
