"""The playground: data that fits on a screen, and trees and forests drawn over it."""
