"""The turn tracker."""
